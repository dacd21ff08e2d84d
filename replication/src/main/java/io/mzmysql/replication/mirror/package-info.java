/**
 * What the mirror holds besides rows: its tables and views, how they are stored, and its position.
 *
 * <p>Invariant: a {@link io.mzmysql.replication.mirror.MirrorState} is immutable, and is published
 * and made durable together with the rows. In every published state, each running table holds
 * exactly the rows that MySQL held at that state's position.
 */
@NullMarked
package io.mzmysql.replication.mirror;

import org.jspecify.annotations.NullMarked;
