package io.mzmysql.replication.status;

import java.util.Locale;

/** The condition of a source. */
public enum SourceState {
  STARTING,
  RUNNING,
  /** The user has stopped it, until further notice. */
  PAUSED,
  /** MySQL is lost or something else is amiss, and the source keeps trying. */
  STALLED,
  /** The source has stopped trying. */
  FAILED;

  /** The word that the system tables show. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
