package io.mzmysql.sql.h2;

/** A restartable stream of rows. Each row's values are left in the statement's frame. */
public interface RowSource {
  /** Starts again before the first row. */
  void open();

  /** Moves to the next row; false after the last one, and then not to be called until reopened. */
  boolean next();

  /** Lets go of rows and files. May be called in any state, and more than once. */
  void close();
}
