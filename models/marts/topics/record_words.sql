{{ config(meta={'for_each_file_of': 'int_word_files'}) }}

select record_id, word_ids, counts from {{ each_file(ref('int_word_files')) }}
