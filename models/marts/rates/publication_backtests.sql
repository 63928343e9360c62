select
    checks.* exclude (kind),
    sums.* exclude (dataset, series),
    if(checks.is_converged, {{ is_significant('sums.p_value') }}, null) as has_failed
from {{ unpack(ref('fit_rates'), 'publication_backtests') }} as sums
inner join {{ ref('publication_checks') }} as checks using (dataset, series)
where checks.kind = 'backtest'
order by checks.dataset, checks.series
