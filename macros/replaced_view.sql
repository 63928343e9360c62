{# A view in one round trip, for the same reason as `replaced_table`. Only builds use it. #}
{% materialization replaced_view, adapter='duckdb' %}
    {% set relation = this.incorporate(type='view') %}
    {% call statement('main', auto_begin=false) %}
        create or replace view {{ relation }} as ({{ compiled_code }}
        );
    {% endcall %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
