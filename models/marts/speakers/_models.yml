models:
  - name: speech_resonance
    description: >-
      One row per speech and window: how far its topics depart from those of the speeches before
      and after it, across the sittings of its collection. is_main picks one row per speech.
    data_tests:
      - keyed_and_finite: {arguments: {key: [collection, window_speeches, position]}}
    columns:
      - {name: collection, data_type: varchar, description: "The folder under streams/."}
      - {name: window_speeches, data_type: integer, description: "How many speeches on each side it is set against."}
      - {name: is_main, data_type: boolean, description: "True at the window that the findings use."}
      - {name: position, data_type: integer, description: "Its place in the collection, from 1."}
      - {name: stream_id, data_type: varchar, description: "The sitting's file name, without its extension."}
      - {name: first_row, data_type: bigint, description: "The table's row on which it starts."}
      - {name: turn_count, data_type: integer, description: "The rows that were joined to make it."}
      - {name: debate, data_type: varchar, description: "As in the file."}
      - {name: slot, data_type: integer, description: "Its place in its debate, from 1. With no debate column, debates are found from changes of subject."}
      - name: speaker
        data_type: varchar
        description: As in the file.
        data_tests:
          - not_null: {config: {tags: [ci]}}
      - {name: word_count, data_type: integer, description: "Its length."}
      - {name: novelty_bits, data_type: double, description: "The mean KL of its topic mixture from each earlier speech's. NULL without a whole window."}
      - {name: transience_bits, data_type: double, description: "The same from each later speech's."}
      - {name: resonance_bits, data_type: double, description: "Novelty less transience."}
      - {name: adjusted_bits, data_type: double, description: "Resonance, less what its slot, its length and the three speeches before it explain."}
      - {name: words_taken_up, data_type: varchar, description: "Up to eight of its words that later speakers took up. Only the top 20 speeches by resonance, raw or adjusted, have them, at the main window."}
      - {name: extra, data_type: json, description: "Its first turn's published columns, such as party."}

  - name: speaker_effects
    description: >-
      One row per collection, window, measure, and speaker or group of speakers: how far their
      speeches stand from others of the same slot and length.
    data_tests:
      - keyed_and_finite: {arguments: {key: [collection, window_speeches, measure, attribute, value]}}
    columns:
      - {name: collection, data_type: varchar, description: "The folder under streams/."}
      - {name: window_speeches, data_type: integer, description: "How many speeches on each side a speech is set against."}
      - {name: is_main, data_type: boolean, description: "True at the window that the findings use."}
      - name: measure
        data_type: varchar
        description: resonance or novelty.
        data_tests:
          - accepted_values: {arguments: {values: [resonance, novelty]}, config: {tags: [ci]}}
      - {name: attribute, data_type: varchar, description: "speaker, or a column that speakers.compare names."}
      - {name: value, data_type: varchar, description: "The speaker or the group."}
      - {name: speech_count, data_type: integer, description: "Their speeches that have the measure."}
      - {name: speaker_count, data_type: integer, description: "Who gave those speeches."}
      - {name: raw_bits, data_type: double, description: "The plain mean of the measure, which mostly reflects when they spoke."}
      - {name: adjusted_bits, data_type: double, description: "The mean of what slot, length and the speeches just before leave unexplained, before pooling."}
      - {name: null_bits, data_type: double, description: "With no effect, adjusted_bits would lie within this of 0 about 95% of the time."}
      - {name: effect_bits, data_type: double, description: "adjusted_bits, partially pooled with the other speakers' or groups'."}
      - {name: low, data_type: double, description: "The lower end of the 95% interval of effect_bits."}
      - {name: high, data_type: double, description: "The upper end of that interval."}
      - {name: p_value, data_type: double, description: "Two-sided, by ranks, with Holm's correction for the number of speakers or groups. NULL if nobody else speaks in their place."}
      - {name: verdict, data_type: varchar, config: {tags: [from_sql]}, description: "higher, lower or no difference at the 5% level, or untestable."}
      - {name: window_count, data_type: integer, config: {tags: [from_sql]}, description: "The windows at which this effect was estimated."}
      - {name: agreeing_window_count, data_type: integer, config: {tags: [from_sql]}, description: "Those that give this verdict."}

  - name: resonance_summary
    description: >-
      One row per collection and window: whether novel speeches tend to resonate, and how the
      speeches were modelled.
    data_tests:
      - keyed_and_finite: {arguments: {key: [collection, window_speeches]}}
    columns:
      - {name: collection, data_type: varchar, description: "The folder under streams/."}
      - {name: window_speeches, data_type: integer, description: "How many speeches on each side a speech is set against."}
      - {name: is_main, data_type: boolean, description: "True at the window that the findings use."}
      - {name: speech_count, data_type: integer, description: "Speeches modelled."}
      - {name: stream_count, data_type: integer, description: "The sittings that they are in."}
      - {name: debate_count, data_type: integer, description: "The debates that they are in."}
      - {name: found_debate_count, data_type: integer, description: "Of those debates, the ones found from changes of subject, in files with no debate column."}
      - {name: slot_share, data_type: double, description: "The share of the variance of resonance that the slot, from each end of a debate, explains."}
      - {name: slope, data_type: double, description: "The least-squares slope of resonance on novelty, which is positive even on noise."}
      - {name: null_slope, data_type: double, description: "Its mean when all the speeches are shuffled."}
      - {name: p_value, data_type: double, description: "Two-sided, against those shuffles."}
      - {name: debate_null_slope, data_type: double, description: "Its mean when speeches are shuffled within their debates."}
      - {name: debate_p_value, data_type: double, description: "Two-sided, against those shuffles."}
      - {name: verdict, data_type: varchar, config: {tags: [from_sql]}, description: "lasts if the slope is above both nulls at the 5% level, follows debates if only above the first, and otherwise unclear."}
      - {name: topic_count, data_type: integer, description: "Topics in each fit."}
      - {name: fit_count, data_type: integer, description: "Topic fits whose scores are averaged."}
      - {name: is_converged, data_type: boolean, description: "Whether they all converged."}
