{#
    A fit leaves a table that may not fit in memory in Parquet files, and `files` names them. A model
    that reads them sets `for_each_file_of` in its meta, and its query then runs once for each.
#}
{% macro each_file(files) -%}
    read_parquet(getvariable('cached_file'), hive_partitioning = false)
{%- endmacro %}

{# Without the checkpoints DuckDB would hold 122,880 rows in memory, however long their lists. #}
{% macro create_file_by_file(node, relation, query) %}
    {% set files = graph.nodes['model.wending.' ~ node.config.meta.for_each_file_of] %}
    {% set _, paths = adapter.execute(
        "select regexp_replace(parse_dirpath(path), '([*?[])', '[\\1]', 'g') || '/cache/' || name"
        ~ " from " ~ files.relation_name ~ ", duckdb_databases()"
        ~ " where database_name = current_database()",
        fetch=true
    ) %}
    drop table if exists {{ relation }};
    create table {{ relation }} ({{ column_list(node) }});
    {% for (path,) in paths %}
        {{ 'force checkpoint;' if not loop.first }}
        set variable cached_file = '{{ path | replace("'", "''") }}';
        insert into {{ relation }} by name ({{ query }});
    {% endfor %}
{% endmacro %}
