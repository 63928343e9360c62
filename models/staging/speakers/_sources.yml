sources:
  - name: raw
    tables:
      - name: turn_labels
        description: One row per spelling of a speaker or a debate in a collection.
        columns:
          - {name: collection, data_type: varchar}
          - {name: column_name, data_type: varchar, description: speaker or debate.}
          - {name: cell, data_type: varchar, description: As in the file.}
          - {name: label, data_type: varchar, description: "Its usual spelling, or NULL if it names nobody."}
      - name: speakers_settings
        description: One row, the seed and this area's settings with their defaults filled in.
        columns:
          - {name: settings, data_type: json}
