/**
 * Versioned sorted tables in one MVStore file. Knows no binlog and no JDBC.
 *
 * <p>A table is a write buffer plus immutable parts sorted by key. A write appends an entry (row,
 * version, sign) and reads nothing. Of all entries with one key, the one with the highest version
 * wins, whichever part holds it; within a version, the one written last wins. Flushes and merges
 * move the losers to history parts, which reads of the present never open.
 *
 * <p>Invariant: a {@link io.mzmysql.store.View} and a checkpoint each hold whole transactions
 * together with the user state that was committed with the last of them. A part is freed only when
 * no pinned view and no checkpoint lists it.
 */
@NullMarked
package io.mzmysql.store;

import org.jspecify.annotations.NullMarked;
