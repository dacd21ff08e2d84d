/**
 * Copies tables without locks while they change. A {@link io.mzmysql.replication.copy.Corrector}
 * brings the rows to one point. What follows is the argument for the binlog stream; that for polls
 * is in {@code io.mzmysql.replication.poll}.
 *
 * <p>Invariant: a table becomes readable only at a position at which its rows are exactly MySQL's.
 *
 * <h2>Marks</h2>
 *
 * MySQL writes a transaction to the binlog, then makes it visible, then counts it as executed. So a
 * read that starts after MySQL has executed a position sees all before it, and sees nothing beyond
 * the end of the binlog as read afterwards, its <em>upper mark</em>. {@link
 * io.mzmysql.replication.upstream.Timeline} learns the same without GTIDs, and on MariaDB.
 *
 * <h2>Definitions</h2>
 *
 * A definition is read after MySQL has executed the stream's position, and is accepted when the
 * stream passes its upper mark. DDL on the table gives it a new attempt, which voids all work for
 * the old one. So an accepted definition holds from then until the copy ends.
 *
 * <h2>Ranges</h2>
 *
 * A copy starts at a position P with a new store table, which takes all changes after P. Key ranges
 * are read after P is executed, each by one statement, and their rows rank below those changes. At
 * the upper mark U of the last range, take any key. If a change between P and U touched it, the
 * last such change wins and is MySQL's row. If none did, the row was the same from P to U, and the
 * one range that holds the key read it. Index entries follow from the same argument, since each
 * change deletes the entry of its before-image. The store keeps deletes while a table loads, and
 * each range is stored with the list of those that remain, so a copy resumes on the same server.
 *
 * <h2>Snapshots</h2>
 *
 * That argument needs changes that can be applied without the old row. Changes to a table with no
 * key, partial images, partial JSON and cascades cannot; the first of these to hit a range copy
 * restarts it as a snapshot, together with the tables that the cascade reaches. Their changes then
 * wait in a backlog while one transaction reads them all. The snapshot has every change in the
 * position read before it opened, and none after its upper mark. It is accepted if no transaction
 * was committing as it opened, or if all changes in between can be applied twice. Otherwise another
 * is opened, for up to a minute. The rest of the backlog is then replayed over the rows.
 *
 * <p>A cascade that reaches a table whose rows are not held reloads what lies behind that table. To
 * keep that rare, a finished copy waits for those of its ancestors that cascades pass through.
 *
 * <p>A prepared XA transaction is invisible to a copy, and is applied when the stream commits it.
 */
@NullMarked
package io.mzmysql.replication.copy;

import org.jspecify.annotations.NullMarked;
