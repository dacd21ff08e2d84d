package io.mzmysql.jdbc;

import org.jspecify.annotations.Nullable;

/**
 * The condition of one mirrored table.
 *
 * @param database the MySQL database
 * @param table the table's name
 * @param status {@code copying}, {@code running} or {@code failed}
 * @param error why the table failed, and the remedy
 * @param rowsCopied the rows read by its latest copy
 * @param rowsEstimated MySQL's estimate of its rows when that copy began
 * @param reloads the copies after the first
 * @param lastReloadReason what caused the latest of those
 * @param sortKey the columns that its rows are stored by, once they are known
 * @param parts the sorted runs that hold its rows
 * @param bytesOnDisk the size of those and of its indexes
 */
public record TableReport(
    String database,
    String table,
    String status,
    @Nullable String error,
    long rowsCopied,
    long rowsEstimated,
    long reloads,
    @Nullable String lastReloadReason,
    @Nullable String sortKey,
    long parts,
    long bytesOnDisk) {}
