package io.mzmysql.jdbc.meta;

import java.sql.DatabaseMetaData;

/** The fixed answers on names and sizes, which are Connector/J's. */
interface NamesAndLimits extends DatabaseMetaData {
  @Override
  default boolean doesMaxRowSizeIncludeBlobs() {
    return true;
  }

  @Override
  default boolean isCatalogAtStart() {
    return true;
  }

  @Override
  default boolean storesUpperCaseIdentifiers() {
    return false;
  }

  @Override
  default boolean storesUpperCaseQuotedIdentifiers() {
    return false;
  }

  @Override
  default boolean supportsCatalogsInDataManipulation() {
    return true;
  }

  @Override
  default boolean supportsCatalogsInIndexDefinitions() {
    return true;
  }

  @Override
  default boolean supportsCatalogsInPrivilegeDefinitions() {
    return true;
  }

  @Override
  default boolean supportsCatalogsInProcedureCalls() {
    return true;
  }

  @Override
  default boolean supportsCatalogsInTableDefinitions() {
    return true;
  }

  @Override
  default boolean supportsSchemasInDataManipulation() {
    return false;
  }

  @Override
  default boolean supportsSchemasInIndexDefinitions() {
    return false;
  }

  @Override
  default boolean supportsSchemasInPrivilegeDefinitions() {
    return false;
  }

  @Override
  default boolean supportsSchemasInProcedureCalls() {
    return false;
  }

  @Override
  default boolean supportsSchemasInTableDefinitions() {
    return false;
  }

  @Override
  default String getSchemaTerm() {
    return "";
  }

  @Override
  default String getExtraNameCharacters() {
    return "$";
  }

  @Override
  default String getCatalogSeparator() {
    return ".";
  }

  @Override
  default String getProcedureTerm() {
    return "PROCEDURE";
  }

  @Override
  default String getSearchStringEscape() {
    return "\\";
  }

  @Override
  default String getCatalogTerm() {
    return "database";
  }

  @Override
  default int getMaxConnections() {
    return 0;
  }

  @Override
  default int getMaxSchemaNameLength() {
    return 0;
  }

  @Override
  default int getMaxProcedureNameLength() {
    return 0;
  }

  @Override
  default int getMaxStatements() {
    return 0;
  }

  @Override
  default int getMaxColumnsInIndex() {
    return 16;
  }

  @Override
  default int getMaxUserNameLength() {
    return 16;
  }

  @Override
  default int getMaxBinaryLiteralLength() {
    return 16_777_208;
  }

  @Override
  default int getMaxCharLiteralLength() {
    return 16_777_208;
  }

  @Override
  default int getMaxRowSize() {
    return Integer.MAX_VALUE - 8;
  }

  @Override
  default int getMaxColumnsInSelect() {
    return 256;
  }

  @Override
  default int getMaxIndexLength() {
    return 256;
  }

  @Override
  default int getMaxTablesInSelect() {
    return 256;
  }

  @Override
  default int getMaxCatalogNameLength() {
    return 32;
  }

  @Override
  default int getMaxColumnsInTable() {
    return 512;
  }

  @Override
  default int getMaxColumnNameLength() {
    return 64;
  }

  @Override
  default int getMaxColumnsInGroupBy() {
    return 64;
  }

  @Override
  default int getMaxColumnsInOrderBy() {
    return 64;
  }

  @Override
  default int getMaxCursorNameLength() {
    return 64;
  }

  @Override
  default int getMaxTableNameLength() {
    return 64;
  }

  @Override
  default int getMaxStatementLength() {
    return 65_531;
  }
}
