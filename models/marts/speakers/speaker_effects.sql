with effects as (
    select
        *,
        case
            when p_value is null then 'untestable'
            when not {{ is_significant('p_value') }} then 'no difference'
            else if(adjusted_bits > 0, 'higher', 'lower')
        end as verdict
    from {{ unpack(ref('fit_speakers'), 'speaker_effects') }}
)

select
    *,
    count(*) over (partition by collection, measure, attribute, value)::integer as window_count,
    count(*) over (
        partition by collection, measure, attribute, value, verdict
    )::integer as agreeing_window_count
from effects
order by collection, window_speeches, measure, attribute, value
