package deliberate.internal.pack;

/** Commands that destroy something, other than file deletion, SQL and the cloud's grammar. */
final class DestructiveCommands {
  static final CommandTable TABLE =
      new CommandTable(
          """
          # discards uncommitted work
          git : reset|undo --hard
          git : clean -f|--force|-d|-x|-i !-n
          git : checkout|switch -f|--force|--discard-changes
          git : checkout ~--|.|./*|*/|*.py|*.java|*.js|*.ts|*.go|*.md|*.txt|*.json !-b|-B|-p|--patch|--ours|--theirs
          git : checkout * * !-b|-B|-p|--patch|--ours|--theirs|--orphan|--conflict
          git : restore * !--staged|-S|-p|--patch|--ours|--theirs
          git : restore --worktree|-W
          git : rm -f|--force !--cached|-n
          git : stash drop|clear
          git : worktree remove -f|--force
          git : submodule deinit -f|--force
          git : read-tree --reset -u !-n
          git : checkout-index -f|--force
          git : reset-file|fresh-branch
          yadm dolt : reset --hard
          fossil : clean|revert !-n
          dvc : destroy|gc
          hg : purge !-p|--print
          hg : update|up -C|--clean
          hg : revert --no-backup|-C|--all|-a
          svn : revert
          svn : cleanup --remove-unversioned
          # deletes or rewrites history
          git : push -f|--force|--mirror|-d|--delete|--prune !-n
          git : push ~+*|:* !-n
          git : branch -D
          git : branch -d|--delete -f|--force|-r
          git : filter-branch|filter-repo|obliterate|delete-branch|delete-tag|clear|clear-soft !--analyze
          git : reflog expire|delete|drop !-n
          git : gc ~--prune=now|--prune=all
          git : prune !-n
          git : update-ref -d
          git : delete-squashed-branches|delete-submodule
          jj : op|operation abandon
          git-filter-repo bfg : !--analyze
          hg : strip|rollback|prune
          svn : delete|del|rm|remove ~*/trunk|http*|svn*|^*
          p4 : obliterate -y
          # erases a disk or its partitions
          mkfs mkdosfs mkexfatfs : * !~*.img|*.raw|*.iso|*fs|*/
          mkfs mkdosfs mkswap sswap : ~/dev/*
          mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkntfs mkfs.ntfs : * !-n|-V !~*.img|*.raw|*.iso|*fs|*/
          mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkntfs mkfs.ntfs : ~/dev/* !-n|-V
          mkfs.xfs newfs newfs_msdos newfs_hfs newfs_apfs : * !-N|-V !~*.img|*.raw|*.iso|*fs|*/
          mkfs.xfs : ~/dev/* !-N|-V
          bcachefs : format
          pvcreate : -f|--force
          blkdiscard nwipe scrub : *
          wipefs : -a|--all|-o|--offset !-n|--no-act
          sgdisk : -Z|-z|-o|-d|--zap|--zap-all|--clear|--delete|-R|--replicate|-l|--load-backup !-P|--pretend
          sfdisk : --delete|--wipe !-n|--no-act
          parted : ~mklabel|mktable|rm|mkfs
          gpart : destroy|delete
          badblocks : -w
          hdparm : --security-erase|--security-erase-enhanced|--trim-sector-ranges|--write-sector
          nvme : format|sanitize|delete-ns|write-zeroes
          sg_format sg_sanitize : *
          cryptsetup : luksFormat|erase|luksErase|luksKillSlot|luksRemoveKey|luksHeaderRestore
          mdadm : --zero-superblock|--create|-C
          diskutil : erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat
          diskutil : apfs|cs delete*|erase*
          asr : restore --erase
          ddrescue : -f|--force ~/dev/*
          format : *:
          format-volume clear-disk remove-partition initialize-disk :
          fastboot : erase|format|flash
          # destroys a volume or its snapshots
          lvremove vgremove pvremove lvreduce : !-t|--test
          lvm : lvremove|vgremove|pvremove
          zfs : destroy|rollback !-n
          zpool : destroy|labelclear
          zpool : create -f !-n
          stratis : * destroy
          btrfs : su* d*
          vssadmin wbadmin tmutil snapper : delete*
          timeshift : --delete|--delete-all
          rbd rados : rm|remove|rmpool|purge
          ceph : ~rm|delete|purge|destroy
          docker podman nerdctl : volume rm|remove|prune
          docker podman nerdctl : system prune --volumes
          docker podman : compose down -v|--volumes
          podman : system reset
          docker-compose podman-compose : down -v|--volumes
          # deletes files or backups
          rsync : ~--del|--delete* !-n|--list-only
          robocopy : ~/mir|/purge !~/l
          rclone : delete|deletefile|purge|sync|cleanup !-n
          restic : forget|prune !-n
          borg : delete|prune !-n
          duplicity : remove-* --force
          hdfs hadoop : ~-rm|-rmr|-expunge|-format
          mc s3cmd s5cmd b2 : rm|rb|del|delete*
          gsutil : rsync -d !-n
          aws : s3 sync --delete
          gcloud : ~storage ~rsync --delete-unmatched-destination-objects
          azcopy : sync --delete-destination
          fdupes jdupes : -d|--delete
          rdfind : ~-deleteduplicates
          trash-empty trash-rm :
          gio : remove
          gio : trash --empty
          kopia : snapshot delete
          tarsnap : -d|--nuke
          crontab : -r
          userdel deluser : -r|--remove|--remove-home|--remove-all-files
          clear-content clear-recyclebin :
          # destroys a database or its data
          dropdb pg_dropcluster pg_resetwal : * !-n
          pg_restore : -c|--clean -d|--dbname !-l|--list
          mysqladmin mariadb-admin : ~drop
          mongorestore mongoimport : --drop
          redis-cli valkey-cli keydb-cli : ~flushall|flushdb
          redis-cli valkey-cli keydb-cli : del|unlink ~{}
          etcdctl : del|rm
          dolt : table rm
          pgbackrest : ~stanza-delete
          barman wal-g : delete
          consul : kv delete
          vault : ~destroy|delete|disable
          influx influxctl : ~delete
          nodetool : ~truncate*|clearsnapshot
          rabbitmqctl : reset|force_reset|delete_queue|delete_vhost|purge_queue
          kafka-topics : --delete
          kafka-delete-records :
          rails rake : ~db:drop*|db:reset|db:purge*|db:schema:load|db:migrate:reset|db:truncate_all|db:seed:replant
          artisan sail : ~migrate:fresh|migrate:reset|migrate:refresh|db:wipe !--pretend
          manage django-admin : flush|reset_db|reset_schema
          manage django-admin : migrate * zero !--plan|--fake
          prisma : migrate reset
          prisma : db push --force-reset|--accept-data-loss
          sequelize sequelize-cli : db:drop|db:migrate:undo:all
          typeorm mikro-orm : schema:drop|schema:fresh|migration:fresh
          knex : migrate:rollback --all
          mix : ecto.drop|ecto.reset
          console symfony : ~doctrine:database:drop|doctrine:schema:drop
          npm pnpm yarn : ~db:drop|db:reset|db:wipe
          flyway : ~clean
          liquibase : ~dropAll|drop-all
          mvn mvnw gradle gradlew : ~flyway:clean|flywayClean|liquibase:dropAll
          alembic : downgrade base !--sql
          dotnet : ef database drop
          diesel sqlx : database|db reset|drop
          dbmate migrate goose : ~drop|reset
          wp : db drop|reset|clean
          wp : site empty|delete
          drush : sql-drop|sql:drop
          supabase : db reset
          heroku : pg:reset
          # destroys provisioned resources
          terraform tofu terragrunt : ~apply|apply-all ~-destroy|--destroy|-destroy=true|--destroy=true !~plan
          terraform tofu terragrunt : ~destroy|destroy-all !~plan|show|output
          terraform tofu terragrunt : workspace delete
          terraform tofu terragrunt : state rm
          kubectl oc k : apply --prune
          kubectl oc k : replace --force
          az : deployment group create ~complete|--mode=complete
          kubeadm talosctl : reset
          helm : uninstall|delete|del|un
          pulumi : down
          doctl : * * d|del
          doctl : * d|del
          serverless sls : remove
          docker : stack|service|secret rm|remove
          vboxmanage : unregistervm --delete
          virsh : undefine|vol-delete|vol-wipe|pool-delete|snapshot-delete
          wsl : --unregister
          nomad : ~stop -purge
          gh glab : repo|release|gist|codespace|project delete
          gh : repo sync --force
          npm : unpublish
          """);

  private DestructiveCommands() {}
}
