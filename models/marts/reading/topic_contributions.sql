{{ config(meta={'for_each_file_of': 'int_step_files'}) }}

with names as (
    select
        list(top_words order by topic_id) as top_words,
        list(label order by topic_id) as labels
    from {{ ref('topics') }}
),

-- Sorted while a step is still one row, which takes far less memory.
steps as (
    select * from {{ ref('int_step_contributions') }}
    inner join {{ ref('int_reading_order') }} using (reader_id, position)
    inner join {{ ref('int_record_mixtures') }} using (record_id)
    order by reader_id, position
)

select
    reader_id,
    position,
    generate_subscripts(mixture, 1)::integer as topic_id,
    unnest(mixture) as share,
    unnest(text_to_text_bits) as text_to_text_bits,
    unnest(text_to_past_bits) as text_to_past_bits,
    unnest((select top_words from names)) as top_words,
    unnest((select labels from names)) as label
from steps
