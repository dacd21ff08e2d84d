/**
 * Compares mirrored tables with MySQL, while both take writes and without locks.
 *
 * <p>Each key range is read by one statement, between two states of the mirror: MySQL had executed
 * the first before the statement began, and the second holds all that MySQL had committed after the
 * statement's first row. So a row that no transaction between the two states touched is the same in
 * both and in the statement's snapshot.
 *
 * <p>Invariant: only such a row counts as a difference. The others have just come through the
 * binlog. A mirror that polls is instead compared in the snapshot of a poll, with no row left out.
 */
@NullMarked
package io.mzmysql.replication.verify;

import org.jspecify.annotations.NullMarked;
