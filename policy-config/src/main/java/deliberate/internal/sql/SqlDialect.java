package deliberate.internal.sql;

/** The ways in which databases disagree on where a string or a comment ends. */
enum SqlDialect {
  POSTGRES,
  MYSQL,
  SQL_SERVER,
  SQLITE,
  BIGQUERY,
  SNOWFLAKE,
  ORACLE;

  boolean backslashEscapes() {
    return this == MYSQL || this == BIGQUERY || this == SNOWFLAKE;
  }

  boolean hashComments() {
    return this == MYSQL || this == BIGQUERY;
  }

  boolean nestedComments() {
    return this == POSTGRES || this == SQL_SERVER;
  }

  boolean dollarQuotes() {
    return this == POSTGRES || this == SNOWFLAKE;
  }

  boolean bracketNames() {
    return this == SQL_SERVER || this == SQLITE;
  }

  boolean backtickNames() {
    return this == MYSQL || this == BIGQUERY || this == SQLITE;
  }
}
