sources:
  - name: raw
    tables:
      - name: settings
        description: One row, the validated settings with their defaults filled in.
        columns:
          - {name: settings, data_type: json}
      - name: compute
        description: One row, the settings that say where work runs. They change no table.
        columns:
          - {name: settings, data_type: json}
      - name: builds
        description: One row, which names the loaded inputs and the code that read them.
        columns:
          - {name: build_id, data_type: varchar}
          - {name: format_version, data_type: integer}
          - {name: versions, data_type: json}
      - name: input_files
        description: One row per file that was read.
        columns:
          - {name: file, data_type: varchar}
          - {name: sha256, data_type: varchar}
      - name: problems
        description: One row per input that loading left out or adjusted.
        columns:
          - {name: file, data_type: varchar}
          - {name: row_number, data_type: bigint}
          - {name: reason, data_type: varchar}
      - name: texts
        description: One row per volume that the catalog names and that exists.
        columns:
          - {name: text_file, data_type: varchar, description: As in the catalog.}
          - {name: content_hash, data_type: varchar, description: SHA-256 of the file.}
          - {name: text, data_type: varchar, description: The decoded text. NULL if unreadable.}
          - {name: problem, data_type: varchar, description: Why the file is unreadable.}
          - {name: is_read, data_type: boolean, description: "Whether there is a text, which asking of `text` would have to read."}
