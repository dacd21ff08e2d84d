/**
 * Names points in MySQL's history.
 *
 * <p>Invariant: every value here is immutable, so it can be published with the rows it describes.
 */
@NullMarked
package io.mzmysql.replication.position;

import org.jspecify.annotations.NullMarked;
