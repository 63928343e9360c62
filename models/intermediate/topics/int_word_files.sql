{{ config(materialized='ephemeral') }}

select * from {{ unpack(ref('fit_topics'), 'int_word_files') }}
