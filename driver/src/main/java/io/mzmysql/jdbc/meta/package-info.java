/**
 * Describes the mirror's catalog: {@code DatabaseMetaData}, {@code information_schema}, SHOW and
 * DESCRIBE.
 *
 * <p>Invariant: all three are layouts of the same facts, taken from one catalog, and show only what
 * can be queried here. A figure that the mirror does not hold is NULL, never made up.
 */
@NullMarked
package io.mzmysql.jdbc.meta;

import org.jspecify.annotations.NullMarked;
