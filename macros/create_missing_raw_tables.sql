{# With no study loaded, the sources are empty tables, and so is every mart. #}
{% macro create_missing_raw_tables() %}
    create schema if not exists raw;
    {% if execute and not var('tracks_changes', false) %}
        {% for table in graph.sources.values() if table.package_name == 'wending' %}
            create table if not exists raw.{{ table.name }} ({{ column_list(table) }});
        {% endfor %}
    {% endif %}
{% endmacro %}

{% macro column_list(node) -%}
    {% for column in node.columns.values() %}
        "{{ column.name }}" {{ column.data_type }}
        {%- for rule in column.constraints or [] %} check ({{ rule.expression }}){% endfor %}
        {{- "," if not loop.last }}
    {% endfor %}
{%- endmacro %}
