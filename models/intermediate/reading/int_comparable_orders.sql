{{ config(materialized='view') }}

with records as (
    select * from {{ ref('int_reading_order') }}
    where not is_reread and published_year is not null
)

select
    reader_id,
    'first_reading' as ordering,
    row_number() over (partition by reader_id order by records.position)::integer as position,
    record_id,
    published_year
from records

union all

select
    reader_id,
    'publication' as ordering,
    row_number() over (partition by reader_id order by published_year, record_id)::integer
        as position,
    -- A position in a tied year stands for every record of that year.
    if(count(*) over (partition by reader_id, published_year) = 1, record_id, null) as record_id,
    published_year
from records
