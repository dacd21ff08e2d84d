package io.mzmysql.replication.apply;

import io.mzmysql.replication.mirror.Draft;
import io.mzmysql.replication.mirror.MirroredTable;
import io.mzmysql.replication.mirror.TableLayout;
import io.mzmysql.replication.schema.TableName;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Proves or refutes the engine of a table that was created without ENGINE. The session's default is
 * not logged, and decides whether the table has rows and foreign keys at all.
 *
 * <p>Until it has rows, the engine changes no answer. The transaction that brings them tells: it
 * ends with an XID exactly if it wrote to InnoDB, and other engines' rows are logged apart. Only
 * BLACKHOLE's inserts share a transaction with InnoDB's, so an insert proves InnoDB only alone.
 */
final class AssumedEngines {
  static final String REASON = "it may have been created under a session's own default engine";

  private final Draft draft;

  /** The open transaction's tables of assumed engine, and whether each had an old row. */
  private final Map<TableName, Boolean> written = new HashMap<>();

  private @Nullable TableName lastTable;
  private boolean severalTables;
  private boolean transactional = true;

  AssumedEngines(Draft draft) {
    this.draft = draft;
  }

  /** Hears of each row event outside XA. */
  void onRows(TableName table, boolean assumed, boolean hadOldRow) {
    severalTables |= lastTable != null && !lastTable.equals(table);
    lastTable = table;
    if (assumed) {
      written.merge(table, hadOldRow, Boolean::logicalOr);
    }
  }

  void onNonTransactional() {
    transactional = false;
  }

  /** Draws the conclusions, which are to be committed with the transaction. */
  void onCommit() {
    if (!written.isEmpty()) {
      written.forEach(this::judge);
    }
    clear();
  }

  void clear() {
    written.clear();
    lastTable = null;
    severalTables = false;
    transactional = true;
  }

  private void judge(TableName name, boolean hadOldRow) {
    MirroredTable table = draft.table(name);
    if (table == null || !table.isRunning()) {
      return;
    }
    TableLayout layout = table.knownLayout();
    if (layout.definition().options().isInnoDb() != transactional) {
      draft.rediscover(name, REASON);
    } else if (transactional && (hadOldRow || !severalTables)) {
      TableLayout proved = layout.withDefinition(layout.definition().withEngineAssumed(false));
      draft.put(table.withLayout(proved, table.excluded()));
    }
  }
}
