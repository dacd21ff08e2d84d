/**
 * The driver's door to a mirror. A {@link Source} is one connection's handle on a shared {@code
 * Replicator}, whose {@code Supervisor} keeps one {@code Link} to MySQL alive.
 *
 * <p>Invariant: a statement gets a state only while the stream is known to continue the mirror's
 * history on the server that answers now, or when its connection has asked for the last state of a
 * lost server. In neither case does it get one after MySQL has refused the account.
 */
@NullMarked
package io.mzmysql.replication.source;

import org.jspecify.annotations.NullMarked;
