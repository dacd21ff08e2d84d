package io.mzmysql.sql.fast;

/** Gives a relation back to the plain path. It is thrown only before the first row is delivered. */
final class Unsuitable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unsuitable() {
    super(null, null, false, false);
  }
}
