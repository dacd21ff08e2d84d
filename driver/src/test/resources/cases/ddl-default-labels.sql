-- title: Added ENUM and SET columns give old rows their defaults, in place
-- before
CREATE TABLE t (id INT PRIMARY KEY, v INT);
INSERT INTO t VALUES (1, 10), (2, 20);
-- after
ALTER TABLE t ADD a ENUM('x','Y') DEFAULT 'y', ADD b ENUM('','z') NOT NULL, ADD c ENUM('2','1','0') DEFAULT '0', ADD d SET('a','b','c') DEFAULT 'c,a', ADD e SET('a') NOT NULL DEFAULT '', ADD f ENUM('😀','😁') COLLATE utf8mb4_bin DEFAULT '😁', ADD g ENUM('a,b','it''s') DEFAULT 'it''s';
ALTER TABLE t ADD h INT;
INSERT INTO t (id) VALUES (3);
