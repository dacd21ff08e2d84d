package io.mzmysql.jdbc.passthrough;

/** Where a statement may run, as far as its text tells. */
enum Route {
  /** Only the mirror understands it. */
  MIRROR,
  /** A read for the mirror, or for MySQL if the mirror refuses it. */
  QUERY,
  /** It asks about the previous statement, and so runs where that one did. */
  FOLLOW_UP,
  /** Starts a transaction, which MySQL hears of only with a statement that needs it. */
  BEGIN,
  /** A plain COMMIT or ROLLBACK. */
  END,
  /** Describes the server, of which the mirror knows only its own part. */
  DESCRIPTION,
  /** Changes or reads MySQL's session, which by itself starts no transaction. */
  SESSION,
  /** Runs on MySQL, as does the rest of its transaction. */
  MYSQL,
  /** The same, but it runs several statements, so an error may hide what they have changed. */
  PROGRAM;

  boolean needsMysql() {
    return this == DESCRIPTION || this == SESSION || joinsTransaction();
  }

  boolean joinsTransaction() {
    return this == MYSQL || this == PROGRAM;
  }
}
