-- A library's counts do not fit in memory, so the fit leaves them in files.
{{ config(meta={'names_cached_files': true}) }}

select name from {{ ref('int_word_files') }}
