select
    * replace (priors::json as priors),
    {{ is_significant('dispersion_p_value') }} as is_overdispersed,
    pooling = 'drift' as is_main
from {{ unpack(ref('fit_selection'), 'selection_fits') }}
order by dataset, pooling
