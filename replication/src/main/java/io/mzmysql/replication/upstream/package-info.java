/**
 * Opens every connection to MySQL, and asks the server about itself.
 *
 * <p>Invariant: all connections, the binlog's too, share one login and TLS path, and all
 * connections of one {@code Upstream} reach the server with the same {@code server_uuid}.
 */
@NullMarked
package io.mzmysql.replication.upstream;

import org.jspecify.annotations.NullMarked;
