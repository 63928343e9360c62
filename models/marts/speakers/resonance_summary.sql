select
    *,
    case
        when slope is null then null
        when not {{ is_significant('p_value') }} or slope < null_slope then 'unclear'
        when not {{ is_significant('debate_p_value') }} or slope < debate_null_slope
            then 'follows debates'
        else 'lasts'
    end as verdict
from {{ unpack(ref('fit_speakers'), 'resonance_summary') }}
order by collection, window_speeches
