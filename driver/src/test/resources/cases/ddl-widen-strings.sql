-- title: Strings are widened in place, across length prefixes and character sets
-- before
CREATE TABLE t (id VARCHAR(9) PRIMARY KEY, a CHAR(3), b VARCHAR(60), c TINYTEXT, d VARBINARY(9), e BINARY(2), f VARCHAR(9) CHARSET ascii, g TEXT CHARSET utf8mb3, h VARCHAR(9) CHARSET latin1, KEY (b));
INSERT INTO t VALUES ('k', 'a ', 'é ', 't', x'00FF', x'01', 'f', '山', 'é'), ('l', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
-- after
ALTER TABLE t MODIFY id VARCHAR(300), MODIFY a CHAR(255), MODIFY b VARCHAR(64), MODIFY c LONGTEXT, MODIFY d MEDIUMBLOB, MODIFY e BINARY(4), MODIFY f VARCHAR(20) CHARSET ascii, MODIFY g MEDIUMTEXT, MODIFY h TEXT;
INSERT INTO t (id, a, e) VALUES (REPEAT('m', 300), REPEAT('😀', 255), x'0102');
UPDATE t SET a = 'z' WHERE id = 'k';
