/**
 * Times the drop-in jar beside its peers.
 *
 * <p>Invariant: each contender runs in a JVM of its own, on the same server and data as its peer,
 * and a time is reported only with an answer that was checked.
 */
@NullMarked
package io.mzmysql.benchmarks;

import org.jspecify.annotations.NullMarked;
