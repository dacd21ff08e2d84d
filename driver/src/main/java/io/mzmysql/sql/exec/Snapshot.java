package io.mzmysql.sql.exec;

import io.mzmysql.replication.mirror.MirrorState;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.store.TableView;

/** The pinned data that one run of a query reads. */
public interface Snapshot {
  TableView read(MirroredTable table);

  /** What system tables are made from. */
  MirrorState state();
}
