models:
  - name: topic_contributions
    description: >-
      One row per reader, step and topic, saying why the step was surprising. A step's contributions
      sum to its surprise, and those of topics that shrank are negative. Each other seed's topics count
      towards the topic that `pooled_topics` matches them with.
    data_tests:
      # Millions of rows, whose keys come from their places in lists.
      - keyed_and_finite: {arguments: {key: [reader_id, position, topic_id]}, config: {tags: [ci]}}
    columns:
      - &reader_id {name: reader_id, data_type: varchar, description: Whose reading this is.}
      - {name: position, data_type: integer, description: "The place among the modelled readings, from 1."}
      - {name: topic_id, data_type: integer, description: The topic.}
      - {name: share, data_type: double, description: "Its share of this text, in the main fit."}
      - {name: text_to_text_bits, data_type: double, description: Its part of the text-to-text surprise.}
      - {name: text_to_past_bits, data_type: double, description: Its part of the text-to-past surprise.}
      - {name: top_words, data_type: varchar, description: Its most probable words.}
      - {name: label, data_type: varchar, description: "The topic's name."}

  - name: resonance
    description: >-
      One row per reader and position (Barron and others, 2018). A side without a whole window is
      NULL.
    data_tests:
      - keyed_and_finite: {arguments: {key: [reader_id, position]}}
    columns:
      - *reader_id
      - {name: position, data_type: integer, description: "The place among the modelled readings, from 1."}
      - {name: record_id, data_type: varchar, description: The record read., config: {tags: [from_sql]}}
      - {name: read_on, data_type: date, description: "The date read, or the first day of its month or year. NULL in a log without dates.", config: {tags: [from_sql]}}
      - {name: novelty_bits, data_type: double, description: "The mean of KL(this | other) over the window of texts before."}
      - {name: transience_bits, data_type: double, description: The same over the window after.}
      - {name: resonance_bits, data_type: double, description: Novelty less transience., config: {tags: [from_sql]}}

  - name: resonance_slopes
    description: >-
      One row per reader, with the slope of resonance on novelty. It is positive on pure noise, so
      only its distance from the null means anything.
    data_tests:
      - keyed_and_finite: {arguments: {key: [reader_id]}}
    columns:
      - *reader_id
      - {name: window_texts, data_type: integer, description: The texts on each side., config: {tags: [from_sql]}}
      - {name: slope, data_type: double, description: The least-squares slope.}
      - {name: null_mean_slope, data_type: double, description: Its mean over the random orders.}
      - {name: null_low_slope, data_type: double, description: Their 2.5th percentile.}
      - {name: null_high_slope, data_type: double, description: Their 97.5th percentile.}
      - {name: p_value, data_type: double, description: "Two-sided, against the random orders. NULL where they have almost no freedom."}

  - name: writing_divergence
    description: One row per reader's own work and position in their reading.
    data_tests:
      - keyed_and_finite: {arguments: {key: [reader_id, writing_record_id, position]}}
    columns:
      - *reader_id
      - {name: writing_record_id, data_type: varchar, description: The reader's own work.}
      - {name: position, data_type: integer, description: "The place among the modelled readings, from 1."}
      - {name: record_id, data_type: varchar, description: The record read., config: {tags: [from_sql]}}
      - {name: read_on, data_type: date, description: "The date read, or the first day of its month or year. NULL in a log without dates.", config: {tags: [from_sql]}}
      - {name: to_past_bits, data_type: double, description: "KL(writing | mean of the readings up to and including this one)."}
      - {name: to_text_bits, data_type: double, description: "KL(writing | this reading)."}

  - name: writing_neighbours
    description: One row per reader's own work and reading nearest to it.
    data_tests:
      - keyed_and_finite: {arguments: {key: [reader_id, writing_record_id, rank]}}
    columns:
      - *reader_id
      - {name: writing_record_id, data_type: varchar, description: The reader's own work.}
      - {name: rank, data_type: integer, description: "1 for the nearest."}
      - {name: record_id, data_type: varchar, description: The record read.}
      - {name: title, data_type: varchar, description: The record's title.}
      - {name: position, data_type: integer, description: Where it was first read.}
      - {name: divergence_bits, data_type: double, description: "KL(writing | reading)."}

  - name: next_readings
    description: >-
      One row per record that would be among the most or least surprising for a reader to take up
      next, out of those they have neither logged nor written.
    data_tests:
      - keyed_and_finite: {arguments: {key: [reader_id, measure, direction, rank]}}
    columns:
      - *reader_id
      - {name: measure, data_type: varchar, description: text_to_text or text_to_past.}
      - {name: direction, data_type: varchar, description: most or least.}
      - {name: rank, data_type: integer, description: "1 for the most extreme."}
      - {name: record_id, data_type: varchar, description: The unread record.}
      - {name: title, data_type: varchar, description: The record's title., config: {tags: [from_sql]}}
      - {name: author, data_type: varchar, description: The record's author., config: {tags: [from_sql]}}
      - {name: surprise_bits, data_type: double, description: Its surprise after the last reading.}
