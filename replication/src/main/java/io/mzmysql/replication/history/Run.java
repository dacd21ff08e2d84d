package io.mzmysql.replication.history;

import io.mzmysql.store.TableView;
import java.sql.SQLException;

/** A stretch of a subscription's output, which is opened when its turn comes. */
sealed interface Run {
  /** All rows of a table in one state, as added or as taken away at a version. */
  record Contents(TableView table, long version, int diff) implements Run {}

  /** What the transactions after one version and up to another did to a table. */
  record Transactions(TableView table, long after, long upTo) implements Run {}

  /** Nothing below this version is still to come. */
  record Progress(long version) implements Run {}

  /** The subscription cannot go on from here. */
  record Failure(SQLException cause) implements Run {}
}
