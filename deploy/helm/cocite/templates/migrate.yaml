apiVersion: batch/v1
kind: Job
metadata:
  {{- include "cocite.metadata" (list $ "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "cocite.selector" (list $ "migrate") | nindent 8 }}
    spec:
      {{- include "cocite.pod" $ | nindent 6 }}
      restartPolicy: Never
      containers:
        {{- range $name := list "gateway" "knowledge" "synthesis" }}
        - {{- include "cocite.container" (list $ $name) | nindent 10 }}
          args: [migrate]
          env:
            {{- include "cocite.databaseUrl" $ | nindent 12 }}
            {{- $settings := mergeOverwrite dict $.Values.settings (get $.Values.services $name).settings }}
            {{- include "cocite.variables" (pick $settings (printf "COCITE_%s_DATABASE_URL" (upper $name))) | indent 12 }}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
        {{- end }}
      volumes:
        - {name: scratch, emptyDir: {}}
