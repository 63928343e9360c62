{% set sizes = ref('collection_continuity') %}

select
    *,
    {{ verdicts_over_sizes('slope', 'collection', sizes) }}
from {{ unpack(ref('fit_flights'), 'continuity_depth_effects') }}
order by collection, chunk_words
