package io.mzmysql.jdbc.url;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Options of Connector/J and other MySQL clients that a mirror ignores or refuses. */
final class ConnectorOptions {
  /** They tune a network client's caches, diagnostics, failover or writes. */
  private static final List<String> IGNORED =
      words(
          """
          allowMasterDownConnections allowReplicaDownConnections allowSlaveDownConnections
          allowSourceDownConnections alwaysSendSetIsolation autoClosePStmtStreams
          autoGenerateTestcaseScript autoReconnect autoReconnectForPools autoSlowLog
          blobSendChunkSize cacheCallableStmts cacheDefaultTimeZone cachePrepStmts
          cacheResultSetMetadata cacheServerConfiguration callableStmtCacheSize
          clobberStreamingResults compensateOnDuplicateKeyUpdateCounts connectionAttributes
          continueBatchOnError createDatabaseIfNotExist defaultFetchSize detectCustomCollations
          disconnectOnExpiredPasswords dontCheckOnDuplicateKeyUpdateInSQL dontTrackOpenResources
          dumpQueriesOnException elideSetAutoCommits emulateLocators emulateUnsupportedPstmts
          enablePacketDebug enableQueryTimeouts explainSlowQueries failOverReadOnly
          gatherPerfMetrics generateSimpleParameterMetadata getProceduresReturnsFunctions
          ha.enableJMX holdResultsOpenOverStatementClose ignoreNonTxTables
          includeInnodbStatusInDeadlockExceptions includeThreadDumpInDeadlockExceptions
          includeThreadNamesAsStatementComment initialTimeout interactiveClient
          largeRowSizeThreshold loadBalanceAutoCommitStatementRegex
          loadBalanceAutoCommitStatementThreshold loadBalanceBlacklistTimeout
          loadBalanceBlocklistTimeout loadBalanceConnectionGroup loadBalanceHostRemovalGracePeriod
          loadBalancePingTimeout loadBalanceSQLStateFailover
          loadBalanceValidateConnectionOnSwapServer locatorFetchBufferSize logSlowQueries
          logXaCommands maintainTimeStats maxAllowedPacket maxByteArrayAsHex maxQuerySizeToLog
          maxReconnects metadataCacheSize netTimeoutForStreamingResults noAccessToProcedureBodies
          noDatetimeStringSync openTelemetry overrideSupportsIntegrityEnhancementFacility
          packetDebugBufferSize paranoid pedantic pinGlobalTxToPhysicalConnection
          populateInsertRowWithDefaultValues prepStmtCacheSize prepStmtCacheSqlLimit
          processEscapeCodesForPrepStmts profileSQL queriesBeforeRetryMaster
          queriesBeforeRetrySource queryTimeoutKillsConnection readFromMasterWhenNoSlaves
          readFromSourceWhenNoReplicas readOnlyPropagatesToServer reconnectAtTxEnd
          replicationConnectionGroup reportMetricsIntervalMillis resourceId resultSetSizeThreshold
          retriesAllDown rewriteBatchedStatements rollbackOnPooledClose secondsBeforeRetryMaster
          secondsBeforeRetrySource selfDestructOnPingMaxOperations
          selfDestructOnPingSecondsLifetime serverAffinityOrder slowQueryThresholdMillis
          slowQueryThresholdNanos socksProxyPort socksProxyRemoteDns strictUpdates tcpKeepAlive
          tcpNoDelay tcpRcvBuf tcpSndBuf tcpTrafficClass traceProtocol trackSessionState
          ultraDevHack useAffectedRows useCompression useCursorFetch useHostsInPrivileges
          useInformationSchema useLocalSessionState useLocalTransactionState useNanosForElapsedTime
          useOnlyServerErrorMessages useReadAheadInput
          useStreamLengthsInPrepStmts useUnbufferedInput useUsageAdvisor
          """);

  /** Ignored with passthrough too: they reconnect unasked, or cache by a URL that is not there. */
  private static final List<String> NEVER_PASSED =
      words("autoReconnect autoReconnectForPools reconnectAtTxEnd cacheServerConfiguration");

  /** Connector/J 8 and later ignore these too, and they live on in many URLs. */
  private static final List<String> OBSOLETE =
      words(
          """
          dumpMetadataOnColumnNotFound dynamicCalendars noTimezoneConversionForDateType
          noTimezoneConversionForTimeType nullNamePatternMatchesAll permitMysqlScheme pool reconnect
          relaxAutoCommit roundRobinLoadBalance strictFloatingPoint useBlobToStoreUTF8OutsideBMP
          useDynamicCharsetInfo useFastDateParsing useFastIntParsing useGmtMillisForDatetimes
          useJDBCCompliantTimezoneShift useJvmCharsetConverters useLegacyDatetimeCode
          useOldUTF8Behavior useSqlStateCodes useSSPSCompatibleTimezoneShift useTimezone useUnicode
          """);

  private static final List<Refusal> REFUSALS =
      List.of(
          new Refusal(
              "it loads a class",
              """
              authenticationOpenidConnectCallbackHandler authenticationPlugins
              authenticationWebAuthnCallbackHandler autoDeserialize clientInfoProvider
              connectionLifecycleInterceptors exceptionInterceptors keyManagerFactoryProvider
              keyStoreProvider loadBalanceExceptionChecker loadBalanceSQLExceptionSubclassFailover
              logger parseInfoCacheFactory profilerEventHandler propertiesTransform
              queryInfoCacheFactory queryInterceptors serverConfigCacheFactory socketFactory
              sslContextProvider statementInterceptors trustManagerFactoryProvider
              """,
              "false"),
          new Refusal(
              "it loads a class",
              "ha.loadBalanceStrategy loadBalanceStrategy",
              "random bestResponseTime serverAffinity"),
          new Refusal(
              "it loads a class",
              "defaultAuthenticationPlugin",
              "mysql_native_password caching_sha2_password"),
          new Refusal(
              "it reads local files",
              """
              allowLoadLocalInfile allowLoadLocalInfileInPath allowLocalInfile allowUrlInLocalInfile
              idTokenFile ociConfigFile ociConfigProfile serverRSAPublicKeyFile
              """,
              "false"),
          new Refusal(
              "it reads other options from a file",
              "useConfigs",
              "maxPerformance maxPerformance-8-0 solarisMaxPerformance fullDebug"),
          new Refusal(
              "the mirror's connections to MySQL cannot honour it",
              """
              dnsSrv fipsCompliantJsse ldapServerHostname
              password2 password3 socksProxyHost
              """,
              "false"),
          new Refusal(
              "text is always decoded by its column's character set, and passwords are UTF-8",
              "clobCharacterEncoding customCharsetMapping passwordCharacterEncoding",
              "UTF-8"),
          new Refusal(
              "no value is sent as a serialized Java object", "treatUtilDateAsTimestamp", "true"),
          new Refusal("MySQL has no NaN or infinity", "allowNanAndInf", "false"),
          new Refusal("a MySQL database is always a JDBC catalog", "databaseTerm", "CATALOG"),
          new Refusal("the URL names the server and the database", "dbname host port", ""),
          new Refusal(
              "skipping an error would leave the mirror silently different from MySQL",
              "skip_error_count",
              ""),
          new Refusal("a mirror lives in one JVM and has no shards", "shard_model", ""),
          new Refusal(
              "the mirror keeps no binlog files; retainHistory keeps earlier row versions",
              "enable_binlog_reserved",
              ""));

  private ConnectorOptions() {}

  /** Options refused for one reason, unless their value is one that has no effect. */
  private record Refusal(String reason, List<String> names, Set<String> harmless) {
    Refusal(String reason, String names, String harmless) {
      this(reason, words(names), Set.copyOf(words(Syntax.fold(harmless))));
    }
  }

  static List<String> names() {
    List<String> names = new ArrayList<>(IGNORED);
    names.addAll(OBSOLETE);
    REFUSALS.forEach(refusal -> names.addAll(refusal.names()));
    return names;
  }

  /** Whether the option has an effect on the statements that passthrough sends to MySQL. */
  static boolean tunesPassthrough(String name) {
    return IGNORED.contains(name) && !NEVER_PASSED.contains(name);
  }

  /** Returns if the option, spelled as in {@link #names}, has no effect with this value. */
  static void requireHarmless(String name, String value) throws SQLException {
    for (Refusal refusal : REFUSALS) {
      if (refusal.names().contains(name)
          && !value.isBlank()
          && !refusal.harmless().contains(Syntax.fold(value))) {
        throw UrlErrors.refused("Option " + name, refusal.reason() + ". Remove it");
      }
    }
  }

  private static List<String> words(String text) {
    return List.of(text.strip().replace('\n', ' ').split(" "));
  }
}
