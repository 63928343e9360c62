{#
    Under `wending build`, raw.checksums says which tables this run has changed. A model whose parents
    came out as they were is left alone. Plain dbt sets no `tracks_changes`, and builds everything.
#}
{% macro is_up_to_date(node) %}
    {% if not var('tracks_changes', false) %}
        {{ return(false) }}
    {% endif %}
    {% set _, answer = adapter.execute(
        "select bool_or(node = '" ~ node.unique_id ~ "') and not bool_or(is_changed)"
        ~ " from raw.checksums where node in ('"
        ~ ([node.unique_id] + tables_behind(node)) | join("', '") ~ "')",
        fetch=true
    ) %}
    {{ return(answer[0][0]) }}
{% endmacro %}

{# The ids of a model's parents, looking through views and ephemeral models. #}
{% macro tables_behind(node) %}
    {% set tables, waiting = [], node.depends_on.nodes | list %}
    {% for id in waiting %}
        {% set parent = graph.nodes.get(id) %}
        {% if parent and parent.config.materialized in ('view', 'replaced_view', 'ephemeral') %}
            {% do waiting.extend(parent.depends_on.nodes) %}
        {% else %}
            {% do tables.append(id) %}
        {% endif %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}

{% macro note_checksum(node, relation) %}
    {% if var('tracks_changes', false) %}
        insert into raw.checksums
        select '{{ node.unique_id }}', coalesce(sum(hash(rowid, *columns(*))), 0), count(*), true,
            0 {% for column in node.columns.values() if (column.data_type or '').endswith('[]') and node.config.schema == 'main' %}
                + coalesce(sum(len("{{ column.name }}")), 0)
            {% endfor %}
        from {{ relation }}
        on conflict do update set
            is_changed = checksum != excluded.checksum,
            checksum = excluded.checksum,
            row_count = excluded.row_count,
            listed_count = excluded.listed_count;
    {% else %}
        select 1;
    {% endif %}
{% endmacro %}

{# The tables of areas with no input, straight from their declared columns. #}
{% macro create_empty_models() %}
    {% for id in var('empty_models', []) if execute %}
        {{ 'begin;' if loop.first }}
        {% set node = graph.nodes[id] %}
        {% set relation = node.schema ~ '."' ~ node.alias ~ '"' %}
        create schema if not exists {{ node.schema }};
        create table {{ relation }} ({{ column_list(node) }});
        {{ comment_on(node, relation) }}
        insert into raw.checksums values ('{{ id }}', 0, 0, true, 0);
        {{ 'commit;' if loop.last }}
    {% endfor %}
{% endmacro %}

{# `keyed_and_finite` on every table that this run changed, as one query. #}
{% macro check_changed_tables(results) %}
    {% if execute and var('tracks_changes', false) %}
        {% set changed = run_query(
            'select node from raw.checksums where is_changed and row_count > 0'
        ).columns[0].values() %}
        {% set checks = [] %}
        {% for id in changed if id in graph.nodes and 'keyed_and_finite' in graph.nodes[id].meta %}
            {% set node = graph.nodes[id] %}
            {% set given = node.meta.keyed_and_finite %}
            {% do checks.append(
                "(select '" ~ node.name ~ "', * from ("
                ~ key_and_number_faults(node.relation_name, node, given.key, given.may_be_null or [])
                ~ ") limit 1)"
            ) %}
        {% endfor %}
        {% for name, fault, detail in (run_query(checks | join(' union all ')) if checks else []) %}
            {% do exceptions.raise_compiler_error(
                'The data test keyed_and_finite failed on ' ~ name ~ ': ' ~ fault ~ ' ' ~ detail
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
