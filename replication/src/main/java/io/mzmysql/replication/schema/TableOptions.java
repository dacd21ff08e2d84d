package io.mzmysql.replication.schema;

import io.mzmysql.replication.types.text.Collation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What follows the columns in CREATE TABLE.
 *
 * @param engine as information_schema spells it: {@code InnoDB}
 * @param settings those of {@link #SETTINGS} that differ from their default
 * @param partitioning the PARTITION BY clause, or empty
 */
public record TableOptions(
    String engine,
    Collation collation,
    String comment,
    Map<String, String> settings,
    String partitioning) {

  /** The storage settings that are kept, in the order of SHOW CREATE TABLE. */
  public static final List<String> SETTINGS =
      List.of(
          "MIN_ROWS",
          "MAX_ROWS",
          "AVG_ROW_LENGTH",
          "PACK_KEYS",
          "STATS_PERSISTENT",
          "STATS_AUTO_RECALC",
          "STATS_SAMPLE_PAGES",
          "CHECKSUM",
          "DELAY_KEY_WRITE",
          "PAGE_CHECKSUM",
          "ROW_FORMAT",
          "TRANSACTIONAL",
          "KEY_BLOCK_SIZE",
          "COMPRESSION",
          "ENCRYPTION",
          "SEQUENCE");

  /** Kept among the settings, where it needs no stored field of its own. */
  private static final String ENGINE_ASSUMED = "engine assumed";

  public TableOptions {
    settings = Map.copyOf(settings);
  }

  /** Whether the table is a sequence of MariaDB's, which has one row. */
  public boolean isSequence() {
    return settings.containsKey("SEQUENCE");
  }

  /** Whether the engine is InnoDB, the only one with snapshots and foreign keys. */
  public boolean isInnoDb() {
    return engine.equals("InnoDB");
  }

  /**
   * Whether the engine is only the server's default, which the creating session may not have had.
   */
  public boolean isEngineAssumed() {
    return settings.containsKey(ENGINE_ASSUMED);
  }

  public TableOptions withEngineAssumed(boolean assumed) {
    Map<String, String> changed = new HashMap<>(settings);
    changed.compute(ENGINE_ASSUMED, (key, old) -> assumed ? "yes" : null);
    return new TableOptions(engine, collation, comment, changed, partitioning);
  }
}
