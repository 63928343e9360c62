{{ config(materialized='view') }}

select * from {{ unpack(ref('fit_topics'), 'int_word_files') }}
