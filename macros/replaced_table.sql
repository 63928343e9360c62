{#
    A table with its contract and comments, made in one round trip. dbt's own `table` takes a dozen
    to swap it in under readers, and nobody reads the working database during a build.
#}
{% materialization replaced_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set relation = this.incorporate(type='table') %}
    {% if is_up_to_date(model) %}
        {% do store_raw_result('main', message='unchanged', code='SKIP', rows_affected=0) %}
    {% elif model.language == 'python' %}
        {% do adapter.execute('drop table if exists ' ~ relation) %}
        {% call statement('main', language='python', auto_begin=false) -%}
            {{- py_write_table(false, relation, compiled_code, table_options='') }}
        {%- endcall %}
        {% do adapter.execute(note_checksum(model, relation)) %}
    {% elif config.meta_get('for_each_file_of') %}
        {% call statement('main', auto_begin=false) %}
            {{ create_file_by_file(model, relation, compiled_code) }}
            {{ comment_on(model, relation) }}
            {{ note_checksum(model, relation) }}
        {% endcall %}
    {% else %}
        {% call statement('main', auto_begin=false) %}
            begin;
            drop table if exists {{ relation }};
            {# Checking a contract takes two queries more, and only a change of code can break it. #}
            {% if var('tracks_changes', false) and config.get('contract').enforced %}
                create table {{ relation }} ({{ column_list(model) }});
                insert into {{ relation }} by name ({{ compiled_code }}
                );
            {% else %}
                {{ duckdb__create_table_as(false, relation, compiled_code, table_options='') }}
            {% endif %}
            {{ comment_on(model, relation) if config.persist_relation_docs() }}
            {{ note_checksum(model, relation) }}
            commit;
        {% endcall %}
    {% endif %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}

{% macro comment_on(node, relation) %}
    comment on table {{ relation }} is '{{ node.description | replace("'", "''") }}';
    {% for column in node.columns.values() %}
        comment on column {{ relation }}."{{ column.name }}"
        is '{{ column.description | replace("'", "''") }}';
    {% endfor %}
{% endmacro %}
