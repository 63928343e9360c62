{# The level at which every verdict is decided. #}
{% macro is_significant(p_value) -%}
    ({{ p_value }} <= 0.05)
{%- endmacro %}

{# The verdicts on an estimate that is made at each chunk size, for each value of `key`. #}
{% macro verdicts_over_sizes(estimate, key, main_sizes) -%}
    chunk_words in (select chunk_words from {{ main_sizes }} where is_main) as is_main,
    {{ is_significant('p_value') }} as is_clear,
    min({{ estimate }}) over (partition by {{ key }})
    * max({{ estimate }}) over (partition by {{ key }}) > 0 as holds_at_every_size
{%- endmacro %}
