select
    *,
    {{ is_significant('p_value') }} as is_significant
from {{ unpack(ref('fit_communities'), 'reader_contrasts') }}
order by attribute, quantity, value, other_value
