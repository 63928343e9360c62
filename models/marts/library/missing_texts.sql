with logged as (
    select record_id, 1 as reading_count from {{ ref('stg_readings') }}
    union all
    select record_id, 0 as reading_count from {{ ref('stg_writings') }}
),

counted as (
    select
        record_id,
        sum(reading_count) as reading_count
    from logged
    group by record_id
),

absent as (
    select
        record_id,
        string_agg(distinct text_file, ', ' order by text_file) as files
    from {{ ref('stg_catalog') }}
    anti join {{ ref('stg_texts') }} using (text_file)
    group by record_id
),

emptied as (
    select record_id from {{ ref('int_topic_records') }}
    where reason = 'cleaning leaves none of its words'
)

select
    record_id,
    records.title,
    records.author,
    records.published_year,
    coalesce(counted.reading_count, 0)::integer as reading_count,
    case
        when records.source_file is null then 'not in the catalog'
        when record_id in (from emptied) then 'its text has no words to model'
        when absent.files is null then 'no file'
        when records.has_text then 'a volume is absent or unreadable'
        else 'its file is absent or unreadable'
    end as reason,
    absent.files
from {{ ref('int_records') }} as records
full join counted using (record_id)
left join absent using (record_id)
where
    (records.has_text is not true or absent.files is not null or record_id in (from emptied))
    and record_id not in (select mixtures.record_id from {{ ref('stg_mixtures') }} as mixtures)
order by record_id
