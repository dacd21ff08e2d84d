package io.mzmysql.replication.binlog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A logged statement with the session state that it ran under. A collation id is 0 when absent.
 *
 * @param database the session's current database, or empty
 * @param text the statement, in the character set of {@code clientCollation}
 * @param timeZone the session's zone, logged only if the statement used it
 * @param startMicros the statement's {@code NOW()}, in epoch microseconds
 * @param explicitDefaultsForTimestamp null when not logged
 * @param threadSpecific whether it depends on its session, as one on a temporary table does
 * @param atomic whether it was committed with its transaction, as MySQL commits DDL on InnoDB
 * @param errorCode not 0 if the statement failed after it had changed something
 * @param databases those that it touched, through triggers too; null when not logged or too many
 */
public record QueryEvent(
    String database,
    byte[] text,
    long sqlMode,
    int clientCollation,
    int connectionCollation,
    int serverCollation,
    int databaseCollation,
    List<Integer> defaultCollations,
    @Nullable String timeZone,
    long startMicros,
    @Nullable Boolean explicitDefaultsForTimestamp,
    boolean foreignKeyChecks,
    boolean threadSpecific,
    boolean atomic,
    int errorCode,
    @Nullable List<String> databases) {}
