/**
 * Reads MySQL's binlog and hands it to a listener as whole transactions.
 *
 * <p>Invariant: nothing is dropped in silence. An event passes its checksum and is delivered, or is
 * of a kind known to carry no change, or is reported as unknown; any other fault ends the stream.
 */
@NullMarked
package io.mzmysql.replication.binlog;

import org.jspecify.annotations.NullMarked;
