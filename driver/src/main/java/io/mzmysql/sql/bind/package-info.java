/**
 * Resolves the names and types of a syntax tree by MySQL's rules, and builds the typed tree.
 *
 * <p>Invariant: a statement binds only if the tree has MySQL's meaning. Otherwise it fails with
 * MySQL's error, or with a refusal that names the feature.
 */
@NullMarked
package io.mzmysql.sql.bind;

import org.jspecify.annotations.NullMarked;
