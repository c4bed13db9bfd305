version: "2"
sql:
  - engine: postgresql
    schema: migrations
    queries: internal/db/queries.sql
    gen:
      go:
        package: db
        out: internal/db
        sql_package: pgx/v5
        emit_json_tags: true
