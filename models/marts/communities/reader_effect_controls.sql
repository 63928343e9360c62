select
    controls.*,
    controls.mean / nullif(effects.mean, 0) as share_left,
    {{ is_significant('controls.p_value') }} and share_left > 0 as survives
from {{ unpack(ref('fit_communities'), 'reader_effect_controls') }} as controls
inner join {{ unpack(ref('fit_communities'), 'reader_effects') }} as effects using (quantity)
where effects.attribute is null
order by controls.quantity, controls.control
