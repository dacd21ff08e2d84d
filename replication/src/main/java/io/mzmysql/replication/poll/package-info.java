/**
 * Follows MySQL with SELECT alone. Each poll opens one snapshot, has the server sum a hash of every
 * row, and fetches only the parts of a table whose sums have changed.
 *
 * <p>Invariant: a poll commits as one store transaction, after which every running table holds
 * exactly the rows and the definition that it had in that poll's snapshot.
 *
 * <h2>Ledgers</h2>
 *
 * Beside each table the store keeps the server's checksums of the rows that the mirror holds, and
 * commits them with those rows. So any poll can bring any stored state up to date: a restored
 * {@code dataDir}, the mirror of another server, or a copy whose spans were read at different
 * moments.
 *
 * <h2>Definitions</h2>
 *
 * A snapshot does not cover DDL. So a poll reads only the tables whose checksum in the dictionary
 * is the same after the snapshot has opened as when the definitions were read. It checks that
 * again, while it has the table open, before it fetches a row. If DDL has come between, the poll is
 * dropped; the next one opens that table at once and reads it first. A table that still ends one
 * attempt after another is set aside, so that it cannot starve the rest.
 */
@NullMarked
package io.mzmysql.replication.poll;

import org.jspecify.annotations.NullMarked;
