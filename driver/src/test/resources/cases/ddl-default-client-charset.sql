-- title: Defaults and labels are read in the character set of the session that ran the DDL
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
SET NAMES latin1;
ALTER TABLE t ADD a VARCHAR(9) DEFAULT 'é', ADD b ENUM('ü','x') NOT NULL, ADD c VARBINARY(9) DEFAULT 'é', ADD d VARCHAR(9) DEFAULT _utf8mb4 'é', ADD e TEXT DEFAULT ('é');
SET NAMES binary;
ALTER TABLE t ADD f VARCHAR(9) DEFAULT 'é', ADD g VARCHAR(9) CHARSET latin1 DEFAULT 'é';
SET NAMES utf8mb4;
SET SESSION collation_connection = latin1_bin;
ALTER TABLE t ADD h VARBINARY(9) DEFAULT 'é', ADD i VARCHAR(9) DEFAULT 'é';
INSERT INTO t (id) VALUES (3);
