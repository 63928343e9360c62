{# 'higher', 'lower' or 'no difference', and NULL without a p-value. #}
{% macro direction(difference, p_value) -%}
    case {{ is_significant(p_value) }}
        when true then if({{ difference }} > 0, 'higher', 'lower')
        when false then 'no difference'
    end
{%- endmacro %}

{#
    As `direction`, but 'no difference' needs a test that could have seen a moderate effect.
    The order of the same texts moves text-to-past far less than it moves the other measures.
#}
{% macro verdict(difference, p_value, detectable_share) -%}
    case
        when
            {{ is_significant(p_value) }}
            or {{ detectable_share }} <= if(measure = 'text_to_past', 0.02, 0.1)
            then {{ direction(difference, p_value) }}
        else 'too little evidence'
    end
{%- endmacro %}

{#
    `detectable_bits` as a share of surprise. A habit of choosing the next text shows only in the
    steps that really were consecutive, so it must be larger where those are few.
#}
{% macro detectable_share(surprise_bits) -%}
    detectable_bits
    / nullif({{ surprise_bits }} * if(measure = 'text_to_text', consecutive_share, 1), 0)
{%- endmacro %}

{# `tests` and an `adjusted_p_value`, by Benjamini-Hochberg over the readers of each measure. #}
{% macro adjusted_over_readers(tests) -%}
    (
        select
            * exclude (scaled_p),
            -- The least scaled value at this p-value or any larger one.
            min(scaled_p) over (partition by measure order by p_value desc nulls first)
                as adjusted_p_value
        from (
            select
                *,
                p_value * count(p_value) over (partition by measure)
                / count(p_value) over (partition by measure order by p_value nulls last) as scaled_p
            from {{ tests }}
        )
    )
{%- endmacro %}
