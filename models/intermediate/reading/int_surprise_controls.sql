{{ config(materialized='view') }}

select * from {{ unpack(ref('fit_reading'), 'surprise_controls') }}
