select
    text_file,
    content_hash,
    text
from {{ source('raw', 'texts') }}
where is_read

union all

select distinct
    text_file,
    md5(abstract) as content_hash,
    abstract as text
from {{ ref('stg_catalog') }}
where abstract_is_text
