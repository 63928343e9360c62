models:
  - name: int_named_turns
    description: One row per turn, with each speaker and debate in one spelling.
  - name: int_speeches
    description: >-
      One row per speech, with the numbers of its turns. A speaker's turns are joined across
      interjections, and speeches are numbered through all the sittings of a collection.
  - name: int_speakers_problems
    description: One row per file or collection, and reason for leaving some of its speeches out.
    columns:
      - {name: collection, data_type: varchar}
      - {name: reason, data_type: varchar}
      - {name: file, data_type: varchar, config: {tags: [from_sql]}}
      - {name: row_number, data_type: bigint, config: {tags: [from_sql]}}

unit_tests:
  - name: heckles_do_not_cut_a_speech_and_sitting_9_comes_before_10
    model: int_speeches
    config: {tags: [ci]}
    given:
      - input: ref('stg_speakers_settings')
        rows:
          - {settings: '{"speakers": {"min_words": 3}}'}
      - input: ref('int_named_turns')
        format: csv
        rows: |
          collection,stream_id,turn_number,speaker,debate,text
          c,10,1,B,y,one two three
          c,9,1,A,x,one two three
          c,9,2,B,x,for   shame
          c,9,3,,x,applause from the left
          c,9,4,A,x,four
          c,9,5,B,x,one two three
          c,9,6,B,y,one two three
    expect:
      format: csv
      rows: |
        stream_id,speech_number,debate,speaker,turn_count
        9,1,x,A,2
        9,2,x,B,1
        9,3,y,B,1
        10,4,y,B,1
