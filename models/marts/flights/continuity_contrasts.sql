{% set sizes = ref('collection_continuity') %}

select
    *,
    {{ verdicts_over_sizes('difference', 'collection, other_collection', sizes) }}
from {{ unpack(ref('fit_flights'), 'continuity_contrasts') }}
order by collection, other_collection, chunk_words
